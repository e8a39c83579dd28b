select
    repo,
    path,
    line,
    rule,
    'warning' as severity,
    format('The module `{}` {}.', module, message) as message
from {{ ref('odoo_warnings') }}
-- The rules for data files report these, as errors.
where rule != 'missing_data_file' and not (rule = 'undeclared_dependency' and path like '%.xml')
