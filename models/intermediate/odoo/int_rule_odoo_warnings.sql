select
    repo,
    path,
    line,
    rule,
    'warning' as severity,
    format('The module `{}` {}.', module, message) as message
from {{ ref('odoo_warnings') }}
-- The rules for data files and for code report these, as errors.
where rule not in ('missing_data_file', 'undeclared_dependency')
