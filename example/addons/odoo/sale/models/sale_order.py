from odoo import api, fields, models
from odoo.exceptions import UserError


class SaleOrder(models.Model):
    """What a customer has asked to buy."""

    _name = "sale.order"
    _description = "Sales Order"
    _inherit = ["mail.thread"]

    partner_id = fields.Many2one("res.partner", required=True)
    partner_email = fields.Char(related="partner_id.email")
    line_ids = fields.One2many("sale.order.line", "order_id")
    amount_total = fields.Float(compute="_compute_amount_total", store=True)
    state = fields.Selection([("draft", "Quotation"), ("sale", "Confirmed")], default="draft")

    @api.depends("line_ids.subtotal")
    def _compute_amount_total(self):
        for order in self:
            order.amount_total = sum(line.subtotal for line in order.line_ids)

    @api.ondelete(at_uninstall=False)
    def _keep_confirmed_orders(self):
        if any(order.state == "sale" for order in self):
            raise UserError("A confirmed order cannot be deleted.")

    def action_confirm(self):
        """Turn quotations into orders, and tell their customers."""
        for order in self:
            order.state = "sale"
            order.message_post(f"Confirmed for {order.partner_id.mail_address()}")
