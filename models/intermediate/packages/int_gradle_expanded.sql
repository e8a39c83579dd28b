{%- set most_steps = 12 -%}
{%- set reference = "'[$][{]([^}?]*)([?][^}]*)?[}]'" -%}

with recursive projects as (
    select * from {{ ref('int_gradle_layout') }}
),

properties as materialized (
    select * from {{ ref('int_gradle_properties') }}
),

statements as (
    select * from {{ ref('int_gradle_statements') }}
    where kind != 'property'

    union all by name

    select
        project_id,
        repo,
        root,
        directory,
        unnest(['group', 'artifact', 'version', 'sources']) as kind,
        unnest(['${group}', '${artifactId}', '${version}', 'src']) as value
    from projects
),

wanted as materialized (
    select *, row_number() over () as statement_id from statements
),

-- Each step fills in the first property that a text quotes. One that is not found is set aside,
-- by a mark in place of its dollar sign.
steps as (
    select
        statement_id,
        repo,
        directory,
        value as text,
        0 as step,
        '' as last_name,
        0::bigint as last_rank
    from wanted

    union

    select
        statement_id,
        repo,
        directory,
        unnest(case
            when found is null and fallback != '' then [replace(text, quote, fallback[2:])]
            when found is not null and text = quote then string_split(found, chr(10))
            when not contains(found, chr(10)) then [left(replace(text, quote, found), 500)]
            else [replace(text, quote, chr(1) || quote[2:])]
        end) as text,
        step + 1 as step,
        quoted as last_name,
        rank as last_rank
    from (
        select
            quotes.*,
            properties.rank,
            -- This is no part of the join, which would then compare every pair of rows.
            (is_inherited or directory = folder)
            and (name = quoted or regexp_full_match(value, '[$][{][\w.]+[}]'))
            -- A property that quotes itself means its earlier value.
            and (quoted != last_name or properties.rank > last_rank) as applies,
            case
                when applies and name = quoted then value
                -- After `libraries = libs`, `libraries.a` is `libs.a`.
                when applies then value[:-2] || quoted[length(name) + 1:] || '}'
            end as found
        from (
            select
                steps.*,
                regexp_extract(text, {{ reference }}) as quote,
                regexp_extract(text, {{ reference }}, 1) as quoted,
                regexp_extract(text, {{ reference }}, 2) as fallback,
                if(forms.is_whole, quoted, split_part(quoted, '.', 1)) as sought,
                unnest({{ ancestor_paths('directory') }}) as sought_in
            from steps
            cross join (values (true), (false)) as forms (is_whole)
            where regexp_matches(text, {{ reference }}) and step < {{ most_steps }}
        ) as quotes
        left join properties
            on
                quotes.repo = properties.repo
                and quotes.sought = properties.name
                and quotes.sought_in = properties.folder
        qualify row_number() over (
            partition by statement_id, text, last_name, last_rank
            order by found is null, name != quoted, properties.rank
        ) = 1
    )
)

select distinct
    wanted.* exclude (statement_id, value),
    replace(steps.text, chr(1), '$') as value
from steps
inner join wanted on steps.statement_id = wanted.statement_id
where steps.step = {{ most_steps }} or not regexp_matches(steps.text, {{ reference }})
