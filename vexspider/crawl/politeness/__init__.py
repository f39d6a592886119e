"""What a site asks of a crawler: robots.txt, its `Crawl-delay`, and `Retry-After`."""
