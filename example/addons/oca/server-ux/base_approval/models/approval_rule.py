from odoo import fields, models


class ApprovalRule(models.Model):
    _name = "approval.rule"
    _description = "Approval Rule"

    threshold = fields.Float()
    approver_id = fields.Many2one("res.users")

    def applies_to(self, amount):
        return amount >= self.threshold
