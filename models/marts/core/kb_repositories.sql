{{ config(materialized='table') }}

select
    node_id as id,
    repo,
    workspace_path,
    git_sha
from {{ ref('stg_repositories') }}
