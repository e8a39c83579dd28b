from . import approval_rule, res_partner, sale_order
