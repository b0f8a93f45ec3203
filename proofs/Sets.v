(** The rules for sets: each lists every entry that it may be, or is free of
    parameters. *)
From mathcomp Require Import ssreflect ssrfun ssrbool eqtype ssrnat seq.
From mathcomp Require Import order ssralg ssrnum ssrint rat.
From GJ Require Import Evidence.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

(** What the later rules see of the circuit: each entry is a coefficient times
    a product, and some products are free of parameters. *)
Record forms (Product : Type) := Forms {
  coefficient : nat -> rat;
  product : nat -> Product;
  empty : Product;
  free : pred Product }.

Definition operands s :=
  match s with Choice _ options => options | Combine _ v w => [:: v; w] end.

Section Sets.
Variables (R : realFieldType) (Name : Type) (E : evidence Name).
Variables (Product : eqType) (F : forms Product).

(** [at_product] gives the products their values at [point]. *)
Definition interprets (point : Name -> R) (at_product : Product -> R) :=
  at_product (empty F) = 1 /\
  forall e r, computes E point e r -> r = ratr (coefficient F e) * at_product (product F e).

Definition is_free v :=
  if members E v is Some l then all (fun e => free F (product F e)) l else true.

Definition is_undefined o a b :=
  match o with
  | Divide => coefficient F b == 0
  | Power => [&& coefficient F a == 0, product F b == empty F & coefficient F b < 0]
  | _ => false
  end.

Definition every_member v (P : nat -> Prop) :=
  exists2 l, members E v = Some l & forall e, e \in l -> P e.

Definition lists_every_option (options : seq operand) (l : seq nat) :=
  forall v, v \in options -> every_member v (fun e => e \in l).

Definition lists_every_pair o v w (l : seq nat) :=
  every_member v (fun a => every_member w (fun b =>
    (v = w -> a = b) -> ~~ is_undefined o a b -> exists2 c, combined E o a b = Some c & c \in l)).

Record sets_checked : Prop := SetsChecked {
  results_apply : forall o a b c, result E o a b = Some c ->
    exists2 e, entry_at E e = Some (Apply _ o a b) & c = odflt e (same E e);
  sets_list : forall i s, set_at E i = Some s ->
    match listed E i, s with
    | None, _ => all is_free (operands s)
    | Some l, Choice _ options => lists_every_option options l
    | Some l, Combine o v w => lists_every_pair o v w l
    end }.

(** The operands of a needed set are needed, and its join decides. *)
Definition needs_closed (needed : pred operand) (decides : pred nat) :=
  forall i s, needed (inr i) -> set_at E i = Some s ->
    all needed (operands s) /\ (if s is Choice j _ then decides j else true).

Lemma resolves_alike needed decides h h' v t t' :
  needs_closed needed decides -> {in decides, h =1 h'} ->
  resolves E h v t -> needed v -> resolves E h' v t' -> t = t'.
Proof.
move=> closed agree first; elim: first t' => {v t}.
- by move=> e t' _ second; inversion second.
- move=> s j options way t at_s by_way is_option _ IH t' /closed /(_ at_s) [/allP need /agree eq_h].
  move=> second; apply: IH; first exact: need.
  by inversion second; [have -> : way = way0 by congruence | congruence].
move=> s o v w t u at_s _ IHt _ IHu t' /closed /(_ at_s) [/and3P[nv nw _] _] second.
inversion second as [| |s' o' v' w' t1 u1 at_s' rt ru]; first by congruence.
by move: at_s' rt ru; rewrite at_s => -[<- <- <-] /(IHt _ nv) <- /(IHu _ nw) <-.
Qed.

Lemma resolves_functional h v t t' : resolves E h v t -> resolves E h v t' -> t = t'.
Proof.
move=> first; apply: (@resolves_alike predT predT h h v t t' _ _ first) => // i s _ _.
by rewrite all_predT; case: s.
Qed.

Hypothesis checked : sets_checked.

Lemma combined_computes point o a b c (x y z : R) :
  combined E o a b = Some c -> computes E point a x -> computes E point b y ->
  applies o x y z -> computes E point c z.
Proof.
have direct a' b' x' y' : result E o a' b' = Some c -> computes E point a' x' ->
    computes E point b' y' -> applies o x' y' z -> computes E point c z.
  move=> /(results_apply checked) [e at_e ->] cx cy xyz.
  have ce := ComputesApply at_e cx cy xyz.
  by case merged: (same E e) => [e'|] //=; apply: ComputesSame merged ce.
rewrite /combined; case found: (result E o a b) => [c'|].
  by move=> eq_c; apply: direct; rewrite found.
case: o direct {found} => // direct swapped cx cy xyz; apply: direct swapped cy cx _.
  by rewrite /= addrC.
by rewrite /= mulrC.
Qed.

Lemma undefined_never_applies point at_product o a b (x y z : R) :
  interprets point at_product -> computes E point a x -> computes E point b y ->
  applies o x y z -> ~~ is_undefined o a b.
Proof.
move=> [one form] /form eq_x /form eq_y; case: o => //=.
  by case=> + _; apply: contra_neq => zero; rewrite eq_y zero rmorph0 mul0r.
move=> [k [eq_k nonzero _]]; apply/negP => /and3P[/eqP zero /eqP constant negative].
suff /nonzero : k < 0 by rewrite eq_x zero rmorph0 mul0r eqxx.
by rewrite -(ltrz0 R) -eq_k eq_y constant one mulr1 ltrq0.
Qed.

(** On any run, a listed value is one of its members. *)
Theorem member_listed point at_product h v t r l :
  interprets point at_product -> resolves E h v t -> evaluates E point t r ->
  members E v = Some l ->
  exists e, [/\ member E t = Some e, e \in l & computes E point e r].
Proof.
move=> meaning resolved; elim: resolved r l => {v t}.
- by move=> e r l ce [<-]; exists e; rewrite inE.
- move=> s j options way t /(sets_list checked) rule _ is_option _ IH r l tr /= eq_l.
  move: rule; rewrite eq_l => /(_ _ is_option) [l' /(IH _ _ tr) [e [me in_l' ce]] sub].
  by exists e; split=> //; apply: sub.
move=> s o v w t u /(sets_list checked) rule vt IHt wu IHu r l [x [y [tx uy xyr]]] /= eq_l.
move: rule; rewrite eq_l => -[lv /(IHt _ _ tx) [a [ma in_lv ca]] /(_ _ in_lv)].
move=> [lw /(IHu _ _ uy) [b [mb in_lw cb]] /(_ _ in_lw)] [| |c abc in_l].
- by move=> eq_vw; move: vt ma; rewrite eq_vw => /(resolves_functional wu) <-; rewrite mb => -[].
- exact: undefined_never_applies meaning ca cb xyr.
by exists c; rewrite ma mb; split=> //; apply: combined_computes abc ca cb xyr.
Qed.

Section TwoPoints.
Variables (p q : Name -> R) (at_p at_q : Product -> R).
Hypotheses (p_meaning : interprets p at_p) (q_meaning : interprets q at_q).
Hypothesis same_instance : forall u, free F u -> at_p u = at_q u.

Lemma shared_member h v t r r' l :
  resolves E h v t -> evaluates E p t r -> evaluates E q t r' -> members E v = Some l ->
  exists e, [/\ e \in l, computes E p e r & computes E q e r'].
Proof.
move=> vt tr tr' eq_l; have [e [me in_l ce]] := member_listed p_meaning vt tr eq_l.
have [e' []] := member_listed q_meaning vt tr' eq_l.
by rewrite me => -[<-] _; exists e.
Qed.

(** After the same choices, a free value is the same for all parameters. *)
Theorem free_value h v t r r' :
  resolves E h v t -> is_free v -> evaluates E p t r -> evaluates E q t r' -> r = r'.
Proof.
have by_list v' t' x x' l : resolves E h v' t' -> members E v' = Some l -> is_free v' ->
    evaluates E p t' x -> evaluates E q t' x' -> x = x'.
  move=> vt eq_l; rewrite /is_free eq_l => /allP all_free tx tx'.
  have [e [/all_free fe /p_meaning.2 -> /q_meaning.2 ->]] := shared_member vt tx tx' eq_l.
  by rewrite same_instance.
move=> resolved; elim: resolved r r' => {v t}.
- by move=> e r r'; apply: by_list (ResolvesEntry _ _ _) (erefl _).
- move=> s j options way t at_s by_way is_option vt IH r r'.
  have := sets_list checked at_s; case eq_l: (listed E s) => [l|].
    by move=> _; apply: by_list (ResolvesChoice at_s by_way is_option vt) eq_l.
  by move=> /allP /(_ _ is_option) /IH same_value _; apply: same_value.
move=> s o v w t u at_s vt IHt wu IHu r r'.
have := sets_list checked at_s; case eq_l: (listed E s) => [l|].
  by move=> _; apply: by_list (ResolvesCombine at_s vt wu) eq_l.
move=> /and3P[fv fw _] _ [x [y [tx uy xyr]]] [x' [y' [/(IHt _ _ fv tx) <- /(IHu _ _ fw uy) <-]]].
exact: applies_functional.
Qed.
End TwoPoints.
End Sets.
