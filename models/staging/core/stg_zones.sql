select addon_kind, edit_policy, contract_path, folder_names from {{ source('core', 'zones') }}
