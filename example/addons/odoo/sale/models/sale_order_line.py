from odoo import api, fields, models


class SaleOrderLine(models.Model):
    _name = "sale.order.line"
    _description = "Sales Order Line"

    order_id = fields.Many2one("sale.order", required=True)
    quantity = fields.Float(default=1)
    price_unit = fields.Float()
    subtotal = fields.Float(compute="_compute_subtotal", inverse="_inverse_subtotal")

    @api.depends("quantity", "price_unit")
    def _compute_subtotal(self):
        for line in self:
            line.subtotal = line.quantity * line.price_unit

    def _inverse_subtotal(self):
        for line in self.filtered("quantity"):
            line.price_unit = line.subtotal / line.quantity
