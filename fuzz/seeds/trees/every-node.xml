<root BTCPP_format="4" main_tree_to_execute="Main">
<BehaviorTree ID="Main"><ReactiveFallback name="top">
<Point point="orders"/>
<ReactiveSequence><Near metres="2.5"/><Cooldown msec="300"><Say text="a &lt; b" loud="true"/></Cooldown></ReactiveSequence>
<Parallel success_count="2" failure_count="1"><Go to="1"/><Timeout msec="200"><Go to="2"/></Timeout><Sleep msec="100"/></Parallel>
<ParallelAll max_failures="1"><Inverter><Go to="3"/></Inverter><Delay delay_msec="50"><AlwaysFailure/></Delay></ParallelAll>
<RandomChoice weights="3;1"><SubTree ID="Patrol" post="4"/><ForceFailure><Go to="5"/></ForceFailure></RandomChoice>
<IfThenElse><Near metres="1"/><Repeat num_cycles="3"><Go to="6"/></Repeat><AlwaysSuccess/></IfThenElse>
<WhileDoElse><Near metres="9"/><KeepRunningUntilFailure><Go to="7"/></KeepRunningUntilFailure></WhileDoElse>
</ReactiveFallback></BehaviorTree>
<BehaviorTree ID="Patrol"><SequenceWithMemory>
<RetryUntilSuccessful num_attempts="2"><Action ID="Go" to="{post}"/></RetryUntilSuccessful>
<FallbackWithMemory><Go to="8"/><SubTree ID="Rest" _autoremap="true"/></FallbackWithMemory>
</SequenceWithMemory></BehaviorTree>
<BehaviorTree ID="Rest"><Sequence><ForceSuccess><Go to="{post}"/></ForceSuccess></Sequence></BehaviorTree>
<BehaviorTree ID="coward"><Layer><Branch point="orders"><Cooldown msec="99"><Fallback><Go to="9"/></Fallback></Cooldown></Branch></Layer></BehaviorTree>
<TreeNodesModel>
<Condition ID="Near"><input_port name="metres" type="double"/></Condition>
<Action ID="Go"><input_port name="to" type="int" default="0"/></Action>
<Action ID="Say"><input_port name="text" type="string"/><input_port name="loud" type="bool"/></Action>
</TreeNodesModel>
</root>
