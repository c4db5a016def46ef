<root BTCPP_format="4" main_tree_to_execute="Main">
<BehaviorTree ID="Main">
<ReactiveFallback>
<ReactiveSequence><Condition ID="Sees" who="{enemy}"/><ScriptCondition code="hp > 1"/><Chase who="{enemy}"/></ReactiveSequence>
<ParallelAll max_failures="2">
<RunOnce><Script code="n := 2; mode := 'calm'"/></RunOnce>
<UtilitySelector scores="hp; 1.5"><Sleep msec="{n}"/><Cooldown name="shout" msec="300"><Shout/></Cooldown></UtilitySelector>
<TryCatch catch_on_halt="true"><Walk _while="n != 3" _onHalted="n += 1"/><UnsetBlackboard key="mode"/></TryCatch>
<Switch2 variable="{mode}" case_1="calm" case_2="wild"><SubTree ID="Round" step="2"/><Walk/><Walk/></Switch2>
<WhileDoElse><Sequence><Walk/></Sequence><AsyncSequence><Walk/><Walk/></AsyncSequence></WhileDoElse>
<Mine><WaitValueUpdate entry="@alarm"><Walk/></WaitValueUpdate><Precondition if="n > 0"><Walk/></Precondition></Mine>
</ParallelAll>
</ReactiveFallback>
</BehaviorTree>
<BehaviorTree ID="Round">
<LoopInt queue="{posts}" value="{post}"><SetBlackboard output_key="@alarm" value="{post}"/></LoopInt>
</BehaviorTree>
</root>
