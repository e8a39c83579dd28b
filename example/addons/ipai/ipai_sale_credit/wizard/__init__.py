from . import credit_raise
