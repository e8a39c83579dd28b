"""One module for each view. A view turns a request into a template and its values."""
