select kind, unnest(string_split(names, ' ')) as name, dropped_in, advice
from {{ ref('odoo_framework_names') }}
