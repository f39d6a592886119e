"""Vex and DeepDesign as published, to compare the default engine with."""
