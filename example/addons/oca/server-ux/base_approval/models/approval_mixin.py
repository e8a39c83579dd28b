from odoo import fields, models


class ApprovalMixin(models.AbstractModel):
    _name = "approval.mixin"
    _description = "Needs Approval"

    approved = fields.Boolean()

    def needs_approval(self, amount):
        """Whether any rule holds this record back."""
        rules = self.env["approval.rule"].sudo().search([])
        return not self.approved and any(rule.applies_to(amount) for rule in rules)
