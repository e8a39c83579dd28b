{{ config(materialized='table') }}

select
    if(blames_cause, cause_repo, repo) as repo,
    if(blames_cause, cause_path, path) as path,
    if(blames_cause, cause_file_line, file_line) as line,
    case
        when fault = 'invalid' then 'invalid_locator'
        when not is_certain then 'unchecked'
        when fault = 'conflict' then 'view_conflict'
        when fault = 'undeclared' then 'undeclared_dependency'
        else 'locator_without_target'
    end as rule,
    case
        when fault = 'conflict' and cause_depends is not true then 'warning'
        -- Odoo installs some modules unasked, so the view may well work without the dependency.
        when fault = 'undeclared' and dependency = 'automatic' then 'warning'
        else 'error'
    end as severity,
    case
        when fault = 'invalid' then format('The locator `{}` {}. Correct it.', spelling, reason)
        when not is_certain
            then format(
                'the locator `{}` matches nothing that is indexed, '
                || 'but a dependency that could not be read may add its target',
                spelling
            )
        when blames_cause
            then format(
                'This takes away `{}`, which `{}` locates{}. '
                || 'Hide the element instead of replacing it.',
                spelling, xml_id, if(cause_depends, '', ' if both modules are installed')
            )
        when fault = 'undeclared'
            then format('The locator `{}` matches only what `{}` adds. {}', spelling, cause, advice)
        when cause is not null
            then format(
                'The locator `{}` matches nothing once `{}` is applied. '
                || 'Locate another element, or give this view a lower priority.',
                spelling, cause
            )
        else format(
            'The locator `{}` matches nothing in `{}`{}. {}',
            spelling,
            coalesce(inherit_id, xml_id),
            if(fault = 'conflict', ' when every module is installed', ''),
            coalesce('Did you mean `' || similar_name || '`?', 'Locate another element.')
        )
    end as message
from {{ ref('int_odoo_locators_judged') }}
