<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <template id="my_orders" name="My orders">
        <ul>
            <li t-foreach="rows" t-as="row" t-out="row.amount_total"/>
        </ul>
    </template>
</odoo>
