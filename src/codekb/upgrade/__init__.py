"""What a move to another version of Odoo would break in the editable addons."""
