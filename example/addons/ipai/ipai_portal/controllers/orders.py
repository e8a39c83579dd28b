from odoo import http
from odoo.addons.sale.controllers.orders import OrderPages
from odoo.http import request


class CreditPages(OrderPages):
    @http.route()
    def my_orders(self, page=1):
        """Show the customer's credit above their orders, at the same addresses."""
        response = super().my_orders(page)
        response.qcontext["credit_left"] = request.env.user.partner_id.credit_left
        return response

    @http.route("/my/orders/<int:order_id>/confirm", auth="public", methods=["POST"])
    def confirm_order(self, order_id):
        request.env["sale.order"].browse(order_id).action_confirm()
        return request.redirect("/my/orders")
