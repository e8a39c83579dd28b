<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <template id="my_orders" name="My orders">
        <ul>
            <li t-foreach="orders" t-as="order" t-out="order.amount_total"/>
        </ul>
    </template>
</odoo>
