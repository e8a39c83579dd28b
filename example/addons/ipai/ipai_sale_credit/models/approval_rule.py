from odoo import fields, models


class ApprovalRule(models.Model):
    _inherit = "approval.rule"

    paused = fields.Boolean()

    def applies_to(self, amount):
        return not self.paused and super().applies_to(amount)
