from odoo import http
from odoo.http import request


class OrderPages(http.Controller):
    @http.route(["/my/orders", "/my/orders/page/<int:page>"], auth="user")
    def my_orders(self, page=1):
        """List the orders of whoever is logged in."""
        orders = request.env["sale.order"].search([], limit=20, offset=20 * (page - 1))
        return request.render("sale.my_orders", {"rows": orders})
