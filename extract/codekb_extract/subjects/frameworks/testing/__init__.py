"""Tests, and the fixtures and hooks that run for them."""
