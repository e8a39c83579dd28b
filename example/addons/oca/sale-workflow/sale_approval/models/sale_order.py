from odoo import models
from odoo.exceptions import UserError


class SaleOrder(models.Model):
    _name = "sale.order"
    _inherit = ["sale.order", "approval.mixin"]

    def action_confirm(self):
        """Hold back the orders that a manager has yet to approve."""
        for order in self:
            if order.needs_approval(order.amount_total):
                raise UserError("This order is waiting for approval.")
        return super().action_confirm()
