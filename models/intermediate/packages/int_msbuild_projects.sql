with projects as (
    select * from {{ ref('int_msbuild_properties') }}
),

constants as (
    select * from {{ ref('int_msbuild_constants') }}
),

usings as (
    select * from {{ ref('int_msbuild_usings') }}
),

test_runners as (
    select distinct file_id from {{ ref('int_msbuild_items') }}
    where
        item_type = 'packagereference'
        and is_active
        and lower(value) in ('microsoft.net.test.sdk', 'mstest', 'tunit', 'xunit', 'xunit.v3')
),

named as (
    select
        file_id,
        properties,
        lower({{ msbuild_property('sdk') }}) as sdk,
        {{ msbuild_property('msbuildprojectname') }} as name,
        coalesce({{ msbuild_property('assemblyname') }}, name) as assembly_name
    from projects
)

select
    named.file_id,
    named.name,
    constants.define_constants,
    usings.global_usings,
    coalesce({{ msbuild_property('packageid') }}, named.assembly_name) as package,
    -- A version that a property function works out is not known.
    nullif(regexp_extract(coalesce(
        {{ msbuild_property('packageversion') }},
        {{ msbuild_property('version') }},
        {{ msbuild_property('versionprefix') }}
    ), '^[^$]*$'), '') as version,
    {{ msbuild_property('repositoryurl') }} as url,
    regexp_extract_all({{ msbuild_property('packagetags') }}, '[^;,\s]+') as topics,
    regexp_extract_all(coalesce(
        {{ msbuild_property('targetframeworks') }},
        {{ msbuild_property('targetframework') }},
        'net' || regexp_replace({{ msbuild_property('targetframeworkversion') }}, '\D', '', 'g')
    ), '[^;\s]+') as frameworks,
    coalesce(
        {{ msbuild_property('outputtype') }},
        if(regexp_matches(named.sdk, '\.(web|worker|blazorwebassembly)$'), 'Exe', 'Library')
    ) as output_type,
    coalesce({{ msbuild_property('rootnamespace') }}, replace(named.name, ' ', '_'))
        as root_namespace,
    coalesce(
        try_cast({{ msbuild_property('istestproject') }} as boolean),
        test_runners.file_id is not null or named.sdk = 'mstest.sdk',
        false
    ) as is_test,
    not coalesce(try_cast({{ msbuild_property('ispackable') }} as boolean), not is_test)
        as is_private
from named
inner join constants on named.file_id = constants.file_id
left join usings on named.file_id = usings.file_id
left join test_runners on named.file_id = test_runners.file_id
