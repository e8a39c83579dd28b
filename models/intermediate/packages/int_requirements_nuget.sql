with items as (
    select
        *,
        lower(value) as package
    from {{ ref('int_msbuild_items') }}
    where value != '' and is_ever_active
),

-- `Update` changes a reference that is already there, and `PackageVersion` fills in one.
versions as (
    select
        file_id,
        package,
        arg_max(version, (is_active, position)) filter (item_type = 'packagereference') as updated,
        arg_max(version, (is_active, position)) filter (item_type = 'packageversion') as central
    from items
    where item_type = 'packageversion' or (item_type = 'packagereference' and operation = 'update')
    group by all
),

included as (
    select * from items
    where item_type in ('packagereference', 'globalpackagereference')
    qualify
        operation = 'include'
        and position > coalesce(
            max(position) filter (operation = 'remove' and is_active)
                over (partition by file_id, package),
            0
        )
)

select
    included.file_id,
    included.value as name,
    coalesce(versions.updated, included.version, versions.central) as version,
    if(included.is_active, null, 'conditional') as scope,
    -- Private assets, such as analysers, do not reach those who use the project.
    included.is_private or included.item_type = 'globalpackagereference' as is_dev
from included
left join versions on included.file_id = versions.file_id and included.package = versions.package
