"""All that a reader needs: its `Source`, the `Facts` that it adds to, symbols and syntax trees."""
