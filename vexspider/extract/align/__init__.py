"""Aligning records: in each, the piece that holds each field."""
