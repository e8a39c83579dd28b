with projects as (
    select * from {{ ref('int_msbuild_properties') }}
),

frameworks as (
    select
        file_id,
        {{ msbuild_property('sdk') }} is not null as is_sdk_style,
        regexp_extract_all(coalesce({{ msbuild_property('defineconstants') }}, ''), '[^;,\s]+')
            as written,
        regexp_extract(
            lower({{ msbuild_property('targetframework') }}),
            '^(net[a-z]*)(\d+\.\d+|\d+)(?:-([a-z]+))?',
            ['prefix', 'version', 'platform']
        ) as framework
    from projects
),

families as (
    select
        *,
        case
            when framework.prefix != 'net' then upper(framework.prefix)
            when contains(framework.version, '.') then 'NET'
            else 'NETFRAMEWORK'
        end as family,
        try_cast(split_part(framework.version, '.', 1) as utinyint) as major
    from frameworks
),

-- .NET 5 and later carry on from .NET Core, so they define its symbols too.
releases as (
    select
        *,
        case family
            when 'NETFRAMEWORK'
                then string_split('20 30 35 40 45 451 452 46 461 462 47 471 472 48 481', ' ')
            when 'NETSTANDARD' then string_split('1.0 1.1 1.2 1.3 1.4 1.5 1.6 2.0 2.1', ' ')
            else string_split('1.0 1.1 2.0 2.1 2.2 3.0 3.1', ' ')
        end as versions,
        if(family = 'NET', 'NETCOREAPP', upper(framework.prefix)) as line
    from families
),

implied as (
    select
        file_id,
        is_sdk_style,
        written,
        list_concat(
            ['DEBUG', 'TRACE', family, upper(framework.prefix || framework.version)],
            [upper(framework.platform), if(family = 'NET', 'NETCOREAPP', null)],
            list_transform(
                list_filter(versions, lambda v: family = 'NET' or v <= framework.version),
                lambda v: line || v || '_OR_GREATER'
            ),
            list_transform(
                generate_series(5, if(family = 'NET', major, 0)),
                lambda v: 'NET' || v || '.0_OR_GREATER'
            )
        ) as symbols
    from releases
)

select
    file_id,
    list_sort(list_distinct(list_concat(
        written,
        list_transform(if(is_sdk_style, symbols, []), lambda s: nullif(replace(s, '.', '_'), ''))
    ))) as define_constants
from implied
