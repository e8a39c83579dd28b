from odoo import fields, models


class MailThread(models.AbstractModel):
    """A mixin that gives a record a conversation."""

    _name = "mail.thread"
    _description = "Conversation"

    last_message = fields.Text()

    def message_post(self, body):
        """Add a message to the record's conversation."""
        self.last_message = body
