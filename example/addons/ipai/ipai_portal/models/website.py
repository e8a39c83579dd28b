from odoo import fields, models


class Website(models.Model):
    _inherit = "website"

    show_credit = fields.Boolean(default=True)
