<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <template id="my_orders" inherit_id="sale.my_orders">
        <xpath expr="//ul" position="before">
            <p>Credit left: <t t-out="credit_left"/></p>
        </xpath>
    </template>
</odoo>
