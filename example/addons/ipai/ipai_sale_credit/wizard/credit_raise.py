from odoo import fields, models


class CreditRaise(models.TransientModel):
    _name = "ipai.credit.raise"
    _description = "Raise a Credit Limit"

    order_id = fields.Many2one("sale.order", required=True)
    amount = fields.Float()

    def action_apply(self):
        """Raise the limit, and try the order again."""
        self.order_id.partner_id.credit_limit += self.amount
        self.order_id.with_context(credit_raised=True).action_confirm()
