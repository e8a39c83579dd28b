from odoo import api, fields, models


class ResPartner(models.Model):
    _inherit = "res.partner"

    order_ids = fields.One2many("sale.order", "partner_id")
    credit_limit = fields.Float()
    credit_left = fields.Float(compute="_compute_credit_left")

    @api.depends("credit_limit", "order_ids.amount_total")
    def _compute_credit_left(self):
        for partner in self:
            owed = sum(partner.order_ids.mapped("amount_total"))
            partner.credit_left = partner.credit_limit - owed

    def has_credit(self):
        """Whether the customer's orders are within their credit limit."""
        return self.credit_left >= 0
