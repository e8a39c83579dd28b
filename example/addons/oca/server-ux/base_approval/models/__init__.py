from . import approval_mixin, approval_rule
