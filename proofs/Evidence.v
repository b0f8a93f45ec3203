(** The evidence of a bound, and what it says about a program: a circuit, sets
    of its entries, and a graph of steps that each run walks. Nothing here is
    checked yet. *)
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq.
From mathcomp Require Import order ssralg ssrnum ssrint rat.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** [compare] is [Subtract]. *)
Inductive operation := Add | Subtract | Multiply | Divide | Power.
Inductive entry (Name : Type) := Number of rat | Named of Name | Apply of operation & nat & nat.

(** An entry of the circuit on the left, or a set on the right. *)
Definition operand := (nat + nat)%type.
Inductive value_set :=
  | Choice (join : nat) (options : seq operand)
  | Combine of operation & operand & operand.

Inductive sign := Negative | Zero | Positive.

(** [Pass] is the start or a join. A comparison is the signs that make it true. *)
Inductive step := Pass | Test of (sign -> bool) & operand | Split of operand | Answer | Excluded.

(** A step and one of its outcomes. *)
Definition edge := (nat * nat)%type.

(** A certificate does not store the last two fields, so a theorem about
    evidence holds whatever they are. *)
Record evidence (Name : Type) := Evidence {
  entry_at : nat -> option (entry Name);
  same : nat -> option nat;
  result : operation -> nat -> nat -> option nat;
  set_at : nat -> option value_set;
  listed : nat -> option (seq nat);
  step_at : nat -> step;
  assumed : pred nat;
  ways_in : nat -> seq edge;
  chosen : nat -> edge -> operand;
  answer_at : nat -> bool }.

(** What a value is on one run, once the choices at the joins are made. *)
Inductive term := Leaf of nat | Node of operation & term & term.

(** The way in which a run has entered each step so far. *)
Definition history := nat -> option edge.
Definition enter (h : history) way j : history := fun k => if k == j then Some way else h k.

Definition sign_of (R : realDomainType) (r : R) :=
  if r < 0 then Negative else if 0 < r then Positive else Zero.

Section Meaning.
Variables (R : realFieldType) (Name : Type) (E : evidence Name).

(** No [z] fits an operation that is an error. *)
Definition applies o (x y z : R) : Prop :=
  match o with
  | Add => z = x + y
  | Subtract => z = x - y
  | Multiply => z = x * y
  | Divide => y != 0 /\ z = x / y
  | Power => exists k : int, [/\ y = k%:~R, k < 0 -> x != 0 & z = x ^ k]
  end.

(** [point] gives each parameter and input a number. The program may use an
    entry in place of one that is the [same], even where the first divides by
    zero and the second does not. *)
Inductive computes (point : Name -> R) : nat -> R -> Prop :=
  | ComputesNumber e q : entry_at E e = Some (Number _ q) -> computes point e (ratr q)
  | ComputesNamed e v : entry_at E e = Some (Named v) -> computes point e (point v)
  | ComputesApply e o a b x y z : entry_at E e = Some (Apply _ o a b) ->
      computes point a x -> computes point b y -> applies o x y z -> computes point e z
  | ComputesSame e e' r : same E e = Some e' -> computes point e r -> computes point e' r.

Inductive resolves (h : history) : operand -> term -> Prop :=
  | ResolvesEntry e : resolves h (inl e) (Leaf e)
  | ResolvesChoice s j options way t : set_at E s = Some (Choice j options) ->
      h j = Some way -> chosen E s way \in options ->
      resolves h (chosen E s way) t -> resolves h (inr s) t
  | ResolvesCombine s o v w t u : set_at E s = Some (Combine o v w) ->
      resolves h v t -> resolves h w u -> resolves h (inr s) (Node o t u).

Fixpoint evaluates point t (r : R) : Prop :=
  match t with
  | Leaf e => computes point e r
  | Node o t u => exists x y, [/\ evaluates point t x, evaluates point u y & applies o x y r]
  end.

Definition members (v : operand) := match v with inl e => Some [:: e] | inr s => listed E s end.

Definition combined o a b :=
  match result E o a b, o with
  | Some c, _ => Some c
  | None, (Add | Multiply) => result E o b a
  | None, _ => None
  end.

(** The entry that a term is. *)
Fixpoint member t :=
  match t with
  | Leaf e => Some e
  | Node o t u => if (member t, member u) is (Some a, Some b) then combined o a b else None
  end.

Definition place v t := index (member t) (map Some (odflt [::] (members v))).

Definition takes point h i (outcome : nat) : Prop :=
  match step_at E i with
  | Pass => outcome = 0%N
  | Test true_at v =>
      exists t r, [/\ resolves h v t, evaluates point t r & outcome = true_at (sign_of r)]
  | Split v => exists t r, [/\ resolves h v t, evaluates point t r & outcome = place v t]
  | Answer | Excluded => False
  end.

(** A walk ends at an answer, or with [None] at an outcome that the graph lacks. *)
Inductive ends point : nat -> history -> option nat -> Prop :=
  | EndsAnswer i h : step_at E i = Answer -> ends point i h (Some i)
  | EndsMissed i h o : takes point h i o -> (forall j, (i, o) \notin ways_in E j) ->
      ends point i h None
  | EndsLater i h o j last : takes point h i o -> (i, o) \in ways_in E j ->
      ends point j (enter h (i, o) j) last -> ends point i h last.

(** The evidence is the program unrolled: a run that finishes walks the graph,
    and gives the answer of the step where it ends, unless it leaves the graph. *)
Definition unrolls (Parameters Instance : Type) (point : Parameters -> Instance -> Name -> R)
    (runs : Parameters -> Instance -> Prop) (answer : Parameters -> Instance -> bool) :=
  forall a x, runs a x -> exists2 last, ends (point a x) 0 (fun=> None) last &
    forall i, last = Some i -> answer a x = answer_at E i.

Lemma applies_functional o x y z z' : applies o x y z -> applies o x y z' -> z = z'.
Proof.
case: o => /=; try by move=> -> ->.
  by move=> [_ ->] [_ ->].
by move=> [k [-> _ ->]] [k' [/intr_inj -> _ ->]].
Qed.
End Meaning.
