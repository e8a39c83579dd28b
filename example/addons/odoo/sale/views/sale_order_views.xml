<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="view_order_form" model="ir.ui.view">
        <field name="name">sale.order.form</field>
        <field name="model">sale.order</field>
        <field name="arch" type="xml">
            <form>
                <header>
                    <button name="action_confirm" type="object" string="Confirm"/>
                    <field name="state" widget="statusbar"/>
                </header>
                <field name="partner_id"/>
                <field name="line_ids">
                    <list>
                        <field name="quantity"/>
                        <field name="price_unit"/>
                        <field name="subtotal"/>
                    </list>
                </field>
                <field name="amount_total"/>
            </form>
        </field>
    </record>
</odoo>
