"""The merging of Odoo's views. The models decide which views apply, and in which order."""
