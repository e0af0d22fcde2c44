"""Reading a spec: YAML with line numbers, validated into options."""
