-- An override that keeps the URLs is reached by dispatch from the method that it overrides.
select
    hash(controllers.controller_id) as use_id,
    'odoo.route' as rule,
    files.file_id,
    controllers.symbol_id as handler_id,
    coalesce(list_transform(controllers.http_methods, lambda method: upper(method)), ['ANY'])
        as methods,
    unnest(controllers.routes) as url
from {{ ref('int_odoo_controllers') }} as controllers
inner join {{ ref('stg_files') }} as files
    on controllers.repo = files.repo and controllers.path = files.path
anti join {{ ref('int_odoo_controllers') }} as overridden
    on
        controllers.overridden_symbol_id = overridden.symbol_id
        and controllers.routes = overridden.routes
