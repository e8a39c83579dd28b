from odoo import fields, models


class ResPartner(models.Model):
    """A person or a company. Odoo 19 takes the model's name from the class."""

    _description = "Contact"

    name = fields.Char(required=True)
    email = fields.Char()
    parent_id = fields.Many2one("res.partner")

    def mail_address(self):
        """The contact as the header of an email names it."""
        return f"{self.name} <{self.email}>"
