from odoo import fields, models


class ResUsers(models.Model):
    """Somebody who logs in. The fields of their contact read as their own."""

    _name = "res.users"
    _description = "User"
    _inherits = {"res.partner": "partner_id"}

    login = fields.Char(required=True)
    partner_id = fields.Many2one("res.partner", required=True)
