package record

// Engine is the token that makes a call engine-facing: no outside program can name it. Its field keeps
// a plain struct{}{} from standing in for it.
type Engine struct{ _ struct{} }

// EngineOnly does the same for a whole type. A stage keeps the type unexported and offers it as
//
//	type Finder[_ record.EngineOnly] = finder
//
// so that its methods need no token, and are neither callable from outside nor listed in its documentation.
type EngineOnly interface{ Engine }
