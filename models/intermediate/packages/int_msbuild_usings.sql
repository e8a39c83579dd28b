with projects as (
    select * from {{ ref('int_msbuild_properties') }}
),

items as (
    select * from {{ ref('int_msbuild_items') }}
),

sdk_usings (sdks, names) as (
    values
    (
        '.*',
        'System System.Collections.Generic System.IO System.Linq System.Net.Http '
        || 'System.Threading System.Threading.Tasks'
    ),
    (
        '.*\.(web|worker|blazorwebassembly)',
        'Microsoft.Extensions.Configuration Microsoft.Extensions.DependencyInjection '
        || 'Microsoft.Extensions.Logging'
    ),
    ('.*\.(web|worker)', 'Microsoft.Extensions.Hosting'),
    (
        '.*\.web',
        'System.Net.Http.Json Microsoft.AspNetCore.Builder Microsoft.AspNetCore.Hosting '
        || 'Microsoft.AspNetCore.Http Microsoft.AspNetCore.Routing'
    )
),

changes as (
    select
        projects.file_id,
        0 as position,
        'include' as operation,
        unnest(string_split(sdk_usings.names, ' ')) as name,
        null as alias,
        false as is_static
    from projects
    inner join sdk_usings
        on regexp_full_match(lower({{ msbuild_property('sdk') }}), sdk_usings.sdks)
    where lower({{ msbuild_property('implicitusings') }}) in ('enable', 'true')

    union all

    select
        file_id,
        position,
        operation,
        value as name,
        alias,
        is_static
    from items
    where item_type = 'using' and is_active
),

kept as (
    select distinct
        file_id,
        { 'name': name, 'alias': alias, 'is_static': is_static } as directive
    from changes
    qualify
        operation = 'include'
        and position > coalesce(
            max(position) filter (operation = 'remove') over (partition by file_id, name), -1
        )
)

select
    file_id,
    list(directive order by directive) as global_usings
from kept
group by file_id
