select
    repo,
    path,
    line,
    rule,
    'warning' as severity,
    format('The module `{}` {}.', module, message) as message
from {{ ref('odoo_warnings') }}
