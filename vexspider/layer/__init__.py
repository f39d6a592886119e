"""What a page looks like: its tokens, their elements and their geometry."""

from vexspider.layer.layer import Layer, Look

__all__ = ["Layer", "Look"]
