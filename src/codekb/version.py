"""The release's number, where any module can import it."""

__version__ = "0.1.0"
