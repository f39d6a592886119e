"""Measurements that are too slow or too noisy for the tests. docs/speed.md says how to run them."""
