<TreeNodesModel>
{%- for (name, kind) in types %}
  <{{ kind.op.name() }} ID="{{ name }}"{% if kind.ports.is_empty() %}/>{% else %}>
  {%- for port in kind.ports %}
    {% if let Some(literal) = port.kind -%}
    <input_port name="{{ port.name }}" type="{% if *literal == PortType::Text %}std::string{% else %}{{ literal.name() }}{% endif %}"/>
    {%- else -%}
    <inout_port name="{{ port.name }}"/>
    {%- endif %}
  {%- endfor %}
  </{{ kind.op.name() }}>{% endif %}
{%- endfor %}
</TreeNodesModel>
