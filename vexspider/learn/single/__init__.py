"""Learning the programs of single-record pages."""
