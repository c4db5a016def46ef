# Runs the world and draws its first district. Arrows walk, Space crouches, and Tab hurries the day.
# TACIT_CHECK=1 checks one day and quits; TACIT_PICTURE=FILE saves a picture of the raid.
extends Node2D

const Tacit = preload("res://tacit.gd")
const PIXELS_A_METRE = 4.2
const LONG_STEP = 0.25
const COLOURS = {
	"walking": Color("e8e6df"), "asleep": Color("6f8fd8"), "working": Color("63c7b2"),
	"at leisure": Color("8fce6a"), "fleeing": Color("ffb02e"), "hiding": Color("c58af0"),
	"fighting": Color("f2e24b"), "raider": Color("ff4d4d"), "player": Color("ff8ad0"),
}
const ACTIVITIES = {Tacit.Activity.SLEEP: "asleep", Tacit.Activity.WORK: "working", Tacit.Activity.HIDE: "hiding"}

var _world = preload("res://world.gd").new()
var _checks = null
var _font = null


func _ready():
	var label = Label.new()
	_font = label.get_font("font")
	label.free()
	if not _world.open("res://village.town"):
		printerr("cannot open the town; start this project with scripts/engine-demo")
		_quit(1)
	elif OS.get_environment("TACIT_CHECK"):
		_checks = preload("res://checks.gd").new(_world)
	elif OS.get_environment("TACIT_PICTURE"):
		_photograph(OS.get_environment("TACIT_PICTURE"))


func _process(delta):
	if _checks:
		_world.step(delta)
		if _checks.watch():
			print("%d checks failed" % _checks.failures)
			_quit(int(_checks.failures > 0))
		return
	var way = Vector2(
		Input.get_action_strength("ui_right") - Input.get_action_strength("ui_left"),
		Input.get_action_strength("ui_down") - Input.get_action_strength("ui_up")
	)
	_world.player += way * 8 * delta
	if Input.is_action_just_pressed("ui_select"):
		_world.crouch()
	_world.step(1.0 if Input.is_key_pressed(KEY_TAB) else delta)
	update()


func _exit_tree():
	_world.tacit.close()


func _quit(code):
	set_process(false)
	get_tree().quit(code)


func _photograph(path):
	while _world.hour < 19.13:
		_world.step(LONG_STEP)
	for _frame in 2:
		yield(VisualServer, "frame_post_draw")
	var image = get_viewport().get_texture().get_data()
	image.flip_y()
	_quit(image.save_png(path))


func _pixel(point):
	return (point - _world.middle()) * PIXELS_A_METRE + get_viewport_rect().size / 2


func _state(person):
	if person.order in [Tacit.Order.FLEE, Tacit.Order.BREAK_AWAY]:
		return "fleeing"
	if person.order == Tacit.Order.CARRY_ON:
		return "fighting"
	return "walking" if person.order == Tacit.Order.GO_TO else ACTIVITIES.get(person.activity, "at leisure")


func _draw():
	if _checks or _world.places.empty():
		return
	for place in _world.places:
		if place[Tacit.Place.DISTRICT] == 0:
			var middle = _pixel(_world.metres(place[Tacit.Place.X], place[Tacit.Place.Y]))
			draw_rect(Rect2(middle - Vector2(19, 19), Vector2(38, 38)), Color("414b47"), place[Tacit.Place.SHELTERED] != 0)
	for citizen in _world.near(_world.middle(), 150):
		var person = _world.people[citizen]
		draw_circle(_pixel(person.position), 2 if _world.now_ms - person.crouched_ms < 150 else 4, COLOURS[_state(person)])
	draw_circle(_pixel(_world.player), 6, COLOURS.player)
	if _world.raider != null:
		draw_circle(_pixel(_world.raider), _world.RAIDER_SEEN_METRES * PIXELS_A_METRE, Color(1, 0.3, 0.3, 0.12))
		draw_circle(_pixel(_world.raider), 7, COLOURS.raider)
	draw_rect(Rect2(8, 8, 130, 236), Color(0, 0, 0, 0.6))
	var minutes = int(_world.hour * 60)
	draw_string(_font, Vector2(18, 28), "%02d:%02d %s" % [minutes / 60 % 24, minutes % 60, "rain" if _world.raining else "dry"])
	draw_string(_font, Vector2(18, 48), "%d citizens" % _world.people.size())
	var row = 72
	for state in COLOURS:
		draw_circle(Vector2(23, row - 5), 4, COLOURS[state])
		draw_string(_font, Vector2(36, row), state)
		row += 20
