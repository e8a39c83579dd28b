from odoo import fields, models
from odoo.exceptions import UserError


class SaleOrder(models.Model):
    _inherit = "sale.order"

    credit_left = fields.Float(related="partner_id.credit_left")

    def action_confirm(self):
        self.check_credit()
        return super().action_confirm()

    def check_credit(self):
        """Refuse an order that takes its customer over their credit limit."""
        for order in self:
            if not order.partner_id.has_credit():
                raise UserError("This customer is over their credit limit.")
