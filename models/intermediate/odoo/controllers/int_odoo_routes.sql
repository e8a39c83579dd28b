with

routes as (
    select * from {{ ref('stg_odoo_routes') }}
),

url_constants as (
    select * from {{ ref('stg_odoo_url_constants') }}
),

paths as (
    select * from {{ ref('int_odoo_paths') }}
),

constants as (
    select
        paths.repo,
        url_constants.url,
        regexp_replace(paths.addon_path, '(/__init__)?\.py$', '/')
        || url_constants.name as full_name
    from url_constants
    inner join paths on url_constants.file_id = paths.file_id
),

-- A route is cut into its literal parts and the {module.NAME} of other files' constants.
urls as (
    select
        routes.file_id,
        routes.name_start,
        paths.repo,
        paths.addon_path,
        unnest(routes.routes) as url,
        generate_subscripts(routes.routes, 1) as url_position
    from routes
    inner join paths on routes.file_id = paths.file_id
),

parts as (
    select
        * exclude (url),
        unnest(regexp_extract_all(url, '\{[\w.]+\}|[^{]+|\{')) as part,
        generate_subscripts(regexp_extract_all(url, '\{[\w.]+\}|[^{]+|\{'), 1) as part_position
    from urls
),

named as (
    select
        *,
        length(regexp_extract(part, '^\{(\.*)', 1)) as dots,
        replace(regexp_extract(part, '^\{(?:\.+|odoo\.addons\.)(.+)\}$', 1), '.', '/') as wanted
    from parts
),

filled as (
    select
        named.*,
        constants.url as constant
    from named
    left join constants
        on
            {{ odoo_import_path('named.addon_path', 'named.dots', 'named.wanted') }}
            = constants.full_name
    qualify
        row_number() over (
            partition by named.file_id, named.name_start, named.url_position, named.part_position
            order by constants.repo = named.repo desc, constants.url asc
        ) = 1
),

joined as (
    select
        file_id,
        name_start,
        url_position,
        string_agg(coalesce(constant, part), '' order by part_position) as url
    from filled
    group by file_id, name_start, url_position
)

select
    routes.* exclude (routes, http_methods),
    nullif(routes.http_methods, []) as http_methods,
    (
        select list(joined.url order by joined.url_position) from joined
        where joined.file_id = routes.file_id and joined.name_start = routes.name_start
    ) as routes
from routes
