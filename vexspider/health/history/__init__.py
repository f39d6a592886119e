"""What crawls add up to, where that is kept, and how a crawl differs from those before it."""
