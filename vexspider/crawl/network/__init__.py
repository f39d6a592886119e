"""How a request reaches its site: logins, proxies, the guard on private addresses, retries and failures."""
