<root BTCPP_format="4">
  <BehaviorTree ID="Citizen">
    <ByNumber>
      <Do doing="sit"/>
      <Do doing="pray"/>
    </ByNumber>
  </BehaviorTree>
  <TreeNodesModel>
    <Control ID="ByNumber"/>
  </TreeNodesModel>
</root>
