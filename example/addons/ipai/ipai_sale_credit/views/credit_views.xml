<?xml version="1.0" encoding="utf-8"?>
<odoo>
    <record id="view_partner_form" model="ir.ui.view">
        <field name="model">res.partner</field>
        <field name="inherit_id" ref="base.view_partner_form"/>
        <field name="arch" type="xml">
            <xpath expr="//field[@name='email']" position="after">
                <field name="credit_limit"/>
                <field name="credit_left"/>
            </xpath>
        </field>
    </record>

    <record id="view_credit_raise_form" model="ir.ui.view">
        <field name="model">ipai.credit.raise</field>
        <field name="arch" type="xml">
            <form>
                <field name="amount"/>
                <button name="action_apply" type="object" string="Raise"/>
            </form>
        </field>
    </record>
</odoo>
